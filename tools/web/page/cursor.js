// Locks the cursor for the game, which a browser allows only just after a click or a key.

const TIP = "Click to look around";

export class CursorLock {
  #isWanted = false;
  #isRefused = false;
  /** Whether a lock that ends has been ended by the game. */
  #isLettingGo = false;
  #hasEscaped = false;
  #tell;

  /** @param {(tip: string) => void} tell */
  constructor(tell) {
    this.#tell = tell;
    document.addEventListener("pointerlockchange", () => this.#changed());
    document.addEventListener("pointerlockerror", () => this.#refuse(this.#isWanted));
    addEventListener("pointerdown", (event) => this.#click(event), true);
    addEventListener("keydown", () => this.#ask(), true);
  }

  /** @param {boolean} isWanted */
  set(isWanted) {
    this.#isWanted = isWanted;
    if (isWanted) {
      this.#ask();
      return;
    }
    this.#refuse(false);
    this.#letGo();
  }

  /** @returns {boolean} Whether the player has freed the cursor since the last call. */
  takeEscape() {
    const hasEscaped = this.#hasEscaped;
    this.#hasEscaped = false;
    return hasEscaped;
  }

  #ask() {
    if (this.#isWanted && !document.pointerLockElement) {
      // A refusal comes as an event too.
      document.querySelector("canvas").requestPointerLock?.()?.catch(() => {});
    }
  }

  #letGo() {
    if (document.pointerLockElement) {
      this.#isLettingGo = true;
      document.exitPointerLock();
    }
  }

  /** @param {PointerEvent} event */
  #click(event) {
    if (this.#isRefused && event.pointerType === "mouse") {
      // The click that takes the cursor must not fire too.
      event.stopPropagation();
      this.#ask();
    }
  }

  /** @param {boolean} isRefused */
  #refuse(isRefused) {
    this.#isRefused = isRefused;
    this.#tell(isRefused ? TIP : "");
  }

  #changed() {
    if (document.pointerLockElement) {
      this.#refuse(false);
      if (!this.#isWanted) this.#letGo();
    } else if (this.#isLettingGo) {
      this.#isLettingGo = false;
      this.#ask();
    } else {
      this.#hasEscaped = this.#isWanted;
      this.#refuse(this.#isWanted);
    }
  }
}

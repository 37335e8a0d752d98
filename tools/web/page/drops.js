// Reads the files that the player drops on the page or picks.

const MOST_MEGABYTES = 256;

export class Drops {
  /** @type {Map<string, Uint8Array>} */
  #files = new Map();
  #tell;
  #onRead;

  /**
   * @param {(tip: string) => void} tell
   * @param {() => void} onRead
   */
  constructor(tell, onRead) {
    this.#tell = tell;
    this.#onRead = onRead;
  }

  /** @param {File[]} files A level, and what belongs beside it. */
  async read(files) {
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 1e6) {
      this.#tell(`That is over ${MOST_MEGABYTES} MB. Play it in the desktop game.`);
      return;
    }
    try {
      const read = files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]);
      this.#files = new Map(await Promise.all(read));
    } catch {
      this.#tell("That cannot be read. Drop the files themselves, and no folder.");
      return;
    }
    if (files.length) this.#onRead();
  }

  /** @returns {string[]} */
  names() {
    return [...this.#files.keys()];
  }

  /**
   * @param {string} name
   * @returns {Uint8Array}
   */
  take(name) {
    const bytes = this.#files.get(name);
    this.#files.delete(name);
    return bytes;
  }
}

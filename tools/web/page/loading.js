// Fetches the site's two large files.

/**
 * @param {string} url
 * @param {(bytes: number) => void} onBytes is told of each part that arrives.
 * @returns {Promise<ReadableStream>}
 */
export async function fetchPack(url, onBytes) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`the server answers ${response.status} for ${url.split("?")[0]}`);
  }
  const counter = new TransformStream({
    transform(part, stream) {
      onBytes(part.length);
      stream.enqueue(part);
    },
  });
  return response.body.pipeThrough(counter);
}

/**
 * @param {ReadableStream} stream
 * @returns {Promise<ArrayBuffer>}
 */
export function whole(stream) {
  return new Response(stream).arrayBuffer();
}

/** @returns {string | undefined} What this browser cannot do, and the cure. */
export function lack() {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) {
    return "This game needs WebGL 2. Turn on your browser's hardware acceleration, or try another browser.";
  }
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    return "This browser is too old for the game. Update it.";
  }
}

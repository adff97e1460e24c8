// A page that opens from disk can fetch nothing, so it carries its engine as text: gzipped, and then in base 64.

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  // `Uint8Array.from` takes seconds over the solver.
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

export function unpacked(text: string): Promise<ArrayBuffer> {
  const zipped = new Response(fromBase64(text));
  return new Response(zipped.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** Gives the way to start a worker from its script. The worker's first message is `setting`, with `binary`. */
export function carriedWorker(script: string, engine: string, setting: object = {}): () => Promise<Worker> {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const binary = unpacked(engine);
  return async () => {
    const worker = new Worker(address);
    worker.postMessage({ ...setting, binary: await binary });
    return worker;
  };
}

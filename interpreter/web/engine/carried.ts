// A page that opens from disk can fetch nothing, so it carries its engine as text: gzipped, and then in base 85,
// which keeps the workbench a megabyte smaller than base 64 would.

/** None of them can end a script element, open a slot, or trouble a C++ compiler. */
const digits = "#$%&'()*+,-./0123456789:;=>@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz";

/** Five letters for four bytes. A last group that is short loses a letter for each byte that it lacks. */
export function toBase85(bytes: Uint8Array): string {
  const letters = new Uint8Array(Math.ceil(bytes.length / 4) * 5);
  for (let group = 0; group * 4 < bytes.length; group++) {
    let number = 0;
    for (let i = 0; i < 4; i++) number = number * 256 + (bytes[group * 4 + i] ?? 0);
    for (let i = 4; i >= 0; i--, number = Math.floor(number / 85))
      letters[group * 5 + i] = digits.charCodeAt(number % 85);
  }
  return new TextDecoder().decode(letters.subarray(0, bytes.length + Math.ceil(bytes.length / 4)));
}

export function fromBase85(text: string): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let value = 0; value < 85; value++) values[digits.charCodeAt(value)] = value;
  const groups = Math.ceil(text.length / 5);
  const bytes = new DataView(new ArrayBuffer(groups * 4));
  for (let group = 0; group < groups; group++) {
    let number = 0;
    for (let i = group * 5; i < group * 5 + 5; i++)
      number = number * 85 + (i < text.length ? values[text.charCodeAt(i)] : 84);
    bytes.setUint32(group * 4, number);
  }
  return new Uint8Array(bytes.buffer, 0, text.length - groups);
}

export function unpacked(text: string): Promise<ArrayBuffer> {
  const zipped = new Response(fromBase85(text));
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

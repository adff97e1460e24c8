// A parcel as the part of an address after the `#`, which a browser never sends anywhere.

import { gzipSync, strToU8 } from "fflate";
import { mostBytes, tooLarge, Unreadable } from "./limits";
import { checkedParcel, type Parcel } from "./parcel";

const opening = "#rules=";

export const holdsParcel = (link: string) => link.includes(opening);

export function linkTo(parcel: Parcel): string {
  const bytes = gzipSync(strToU8(JSON.stringify(parcel)), { level: 9, mtime: 0 });
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return opening + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function inflated(bytes: Uint8Array<ArrayBuffer>): Promise<Blob> {
  // A browser inflates all of a piece before it can be told to stop, so the pieces are small.
  let fed = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (stream) => (fed < bytes.length ? stream.enqueue(bytes.subarray(fed, (fed += 4096))) : stream.close()),
  });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    if ((size += part.value.length) > mostBytes) throw tooLarge("That link");
    parts.push(part.value);
  }
  return new Blob(parts);
}

export async function readLink(link: string): Promise<Parcel> {
  const text = link.slice(link.indexOf(opening) + opening.length).replace(/\s/g, "");
  let content: unknown;
  try {
    const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    content = JSON.parse(await (await inflated(Uint8Array.from(letters, (letter) => letter.charCodeAt(0)))).text());
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable(
      "That link was cut short or damaged on its way. Ask for it again, or for the rules as a file.",
    );
  }
  return checkedParcel(content, "That link");
}

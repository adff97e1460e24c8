import { useRef, useState } from "preact/hooks";

export const isHosted = location.protocol.startsWith("http");

/** What a link starts with. Another device has its own copy of a file, in a folder of its own. */
export const pageAddress = isHosted ? location.href.split("#")[0] : location.pathname.split("/").pop();

/** `field` is for the input that shows the link. `isCopied` is false if the browser has refused. */
export function useCopying(link: string) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState<boolean>();
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setCopied(false);
    }
  };
  return { field, copy, isCopied };
}

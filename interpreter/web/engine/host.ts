// What the engine may ask of whoever runs it. hosts/wasm does the asking.

/** Thrown by a host that cannot do what is asked. The engine reports it as an error of code `file`. */
export class FileError extends Error {
  constructor(
    message: string,
    readonly hint = "",
  ) {
    super(message);
  }
}

export interface FoundFile {
  /** The same for every way of naming one file. */
  identity: string;
  bytes: Uint8Array | string;
}

export interface Stream {
  /** Nothing at the end. */
  readMore(): Uint8Array;
  close(): void;
}

export interface SolverSession {
  /** SMT-LIB text in, and what the solver prints out. Empty if it has failed, or run out of time. */
  run(commands: Uint8Array, seconds: number): string;
  close(): void;
}

/** Each may be left out. Without files, the engine has those of each request. */
export interface Host {
  /** There is no need to read more than `most` bytes. */
  read?(path: string, most: number): FoundFile | undefined;
  readBundled?(path: string): FoundFile | undefined;
  /** Of the workbench, which holds this engine and so is not inside it. */
  readPart?(name: string): Uint8Array;
  whatIs?(path: string): "nothing" | "file" | "folder" | "other";
  /** Less links to folders. */
  namesIn?(folder: string): string[];
  /** A file or a pipe, where `-` is standard input. */
  open?(path: string): Stream | undefined;
  wholePath?(folder: string): string;
  requireWritable?(path: string): void;
  /** Without one, what needs the solver is undecided. */
  openSolver?(): SolverSession;
  progress?(subject: string, done: number, total: number): void;
}

export type Channel = "out" | "error";

/** What a command line needs beside its files. */
export interface Terminal {
  /** Says whether anybody still reads it. */
  print(channel: Channel, text: Uint8Array): boolean;
  /** Nothing unless a person sees it. */
  widthOf(channel: Channel): number | undefined;
  hasColour: boolean;
  canConverse: boolean;
  readLine(prompt: string): string | undefined;
  /** Standard input, for a command that has work to do while none comes. Less than 0 is no limit. */
  waitForInput(milliseconds: number): boolean;
  /** Nothing at the end. */
  readInput(): Uint8Array;
  /** The command is to be run again whenever one of its files is saved. */
  watch(asJson: boolean): void;
  write(path: string, bytes: Uint8Array): void;
  writeNew(path: string, bytes: Uint8Array): void;
  writeInFolder(path: string, bytes: Uint8Array): void;
}

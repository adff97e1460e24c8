// What Emscripten provides to unicode.js and worker.js.

declare const LibraryManager: { library: object };
declare function mergeInto(library: object, functions: object): void;
declare function UTF8ToString(address: number): string;
declare function allocateUTF8(text: string): number;

interface EngineModule {
  UTF8ToString: typeof UTF8ToString;
  allocateUTF8: typeof allocateUTF8;
  _answer(request: number): number;
  _free(address: number): void;
}
declare function startEngine(settings: { wasmBinary: ArrayBuffer }): Promise<EngineModule>;

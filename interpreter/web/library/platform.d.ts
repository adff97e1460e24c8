// The bundler takes these from the folder `node` or `browser`.

declare module "#platform" {
  type Host = import("../engine/host").Host;

  export interface Setting {
    binary: ArrayBuffer | Uint8Array;
    readsDisk: boolean;
    /** The address of its module. */
    solver?: string;
  }

  export const disk: Host;
  export function bytesAt(address: URL): Promise<ArrayBuffer | Uint8Array>;
  export function startWorker(script: URL, setting: Setting): import("../engine/remote").EngineWorker;
  /** In that worker. */
  export function answer(starter: import("../engine/engine").Starter, hostOf: (setting: Setting) => Host): void;
}

declare module "#solver" {
  export function solverAt(address: string): import("../engine/solver").SolverParts;
}

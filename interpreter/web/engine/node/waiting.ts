// The engine runs from start to finish, so its thread waits where other programs would call back.

export function sleep(milliseconds: number) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Node may have told a pipe or a terminal not to block. */
export function whenReady<Result>(work: () => Result): Result {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      sleep(2);
    }
  }
}

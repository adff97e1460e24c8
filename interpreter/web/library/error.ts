import type { Finding } from "../engine/results";

/** It could not run: rules that do not compile, a bad query, a refused situation, a limit. */
export class AdjutantError extends Error {
  override readonly name: string = "AdjutantError";

  constructor(readonly findings: Finding[]) {
    super(findings[0].message);
  }
}

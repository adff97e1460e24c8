// What the bundler finds in the WebAssembly build, and in z3-solver.

declare module "#small-engine" {
  const start: import("./engine").Starter;
  export default start;
}

declare module "#whole-engine" {
  const start: import("./engine").Starter;
  export default start;
}

declare module "#z3" {
  const start: import("./solver").SolverParts["start"];
  export default start;
}

declare module "*.css";

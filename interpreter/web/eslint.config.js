import js from "@eslint/js";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  // The type checker knows better which names exist where.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
];

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "public/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];

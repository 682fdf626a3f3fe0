import js from "@eslint/js";

// The type checker finds undefined names, and knows the browser's.
export default [js.configs.recommended, { languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } }];

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const testGlobals = ["Buffer", "DataTransfer", "File", "URL", "URLSearchParams"];
const readonly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default defineConfig(
  js.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
  {
    files: ["src/site/offline.js"],
    languageOptions: {
      globals: readonly("FILES", "VERSION", "self", "caches", "fetch", "Request", "Response"),
    },
  },
  {
    files: ["tests/**", "site.js"],
    languageOptions: {
      globals: readonly(...testGlobals, "console", "document", "fetch", "navigator", "process"),
    },
  },
);

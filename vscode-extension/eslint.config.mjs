import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist"] },
  {
    files: ["src/**/*.ts"],
    extends: typescript.configs.strictTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["**/*.mjs"], extends: typescript.configs.recommended },
);

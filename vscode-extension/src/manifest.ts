/** The parts of package.json that the code reads. */
export interface Manifest {
  activationEvents: string[];
  contributes: { configuration: { properties: Record<string, { default: unknown } | undefined> } };
}

export function languagesOf(manifest: Manifest): string[] {
  return manifest.activationEvents.filter((event) => event.startsWith("onLanguage:")).map((event) => event.split(":")[1]);
}

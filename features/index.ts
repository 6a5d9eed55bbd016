/** The one list of features, in the order of the menu. To remove one, delete its line and its folder. */
// biome-ignore format: one line for each feature.
export const FEATURES: string[] = [
  'series',
  'listings',
  'alerts',
  'secrets',
];

/** Of modules that `import.meta.glob` found in the features' folders, those of listed features, in the list's order. */
export function ofFeatures<Module>(found: Record<string, Module>): Module[] {
  return FEATURES.flatMap((name) => Object.entries(found).find(([path]) => path.startsWith(`./${name}/`))?.[1] ?? []);
}

import type { SourceFile } from '#core/language/syntax/diagnostics';
import type { World } from '#core/worlds/world';

import { builtInWorlds, usualWorld } from '../worlds';

const BUNDLED = import.meta.glob<string>('../../../examples/**/*.{bt,json}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The examples come with the window, since `serve` may read only the folder it was started in. */
export const EXAMPLES: readonly SourceFile[] = Object.entries(BUNDLED).map(([path, text]) => ({
  file: path.replace('../../../', ''),
  text,
}));

export const FIRST_EXAMPLE = 'examples/forager.bt';

export function exampleNamed(file: string): SourceFile | undefined {
  return EXAMPLES.find((example) => example.file === file);
}

/** The example that a path leads to, if it is written in an example. */
export function exampleUsedBy(from: string, path: string): SourceFile | undefined {
  return exampleNamed(from) && exampleNamed(new URL(path, `app:/${from}`).pathname.slice(1));
}

/** Every world but the first keeps its examples in a folder of its name. */
export function exampleTreesOf({ vocabulary }: World): SourceFile[] {
  return EXAMPLES.filter(
    ({ file }) => file.startsWith(`examples/${vocabulary.world}/`) && file.endsWith('.bt'),
  );
}

export function worldOfExample(file: string): World {
  return builtInWorlds().find(({ name }) => file.startsWith(`examples/${name}/`)) ?? usualWorld();
}

/** An example's first comment says what it is. */
export function blurbOf(text: string): string | undefined {
  return /^;+\s*(.*)/.exec(text)?.[1];
}

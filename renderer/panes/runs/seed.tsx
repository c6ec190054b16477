import { type ReactNode, useEffect } from 'react';
import { z } from 'zod';

import { InputError } from '#core/errors';
import { SEED_USES, type SeedFile, type SeedOptions, type SeedUse } from '#core/evolution/seeding';
import { assertSound, type TreeDocument } from '#core/language/checking/document';
import type { World } from '#core/worlds/world';
import { parseResolved } from '#core/worlds/registry';

import type { Inputs } from '../../connection/service';
import { parseAs, resolvedText, type Source, treeFileOf } from '../../state/documents/document';
import { documentWithId } from '../../state/documents/store';
import { awaitsImport, played } from '../../state/played';
import { readTestsFile, testsToKeep, useTestsFile } from '../../state/testing/files';
import { assertIsFor, whyNoWorld } from '../../state/worlds';
import { Checkbox, DecimalInput, Field, Select } from '../../ui/Field';
import { attempt } from '../../ui/toasts';

export const StoredSeed = z.object({
  /** That of the tab that it follows, if it follows one. */
  id: z.string(),
  name: z.string(),
  text: z.string(),
  path: z.string().nullable(),
  example: z.string().nullable(),
  use: z.enum(SEED_USES),
  share: z.number().optional(),
  offerDefines: z.boolean(),
  /** Whether its run keeps the tests beside its file, as it does unless told, or else those that it came with. */
  tests: z.union([z.boolean(), z.string()]).optional(),
});

export interface FormSeed extends Readonly<z.infer<typeof StoredSeed>> {
  /** As it is played, except while a worker is importing its tab's XML. */
  readonly parsed: TreeDocument;
}

export function withParse(seed: Omit<FormSeed, 'parsed'>): FormSeed {
  return { ...seed, parsed: played(parseAs(seed, seed.text)) };
}

export function seedFrom(
  source: Source,
  options: SeedOptions & Pick<FormSeed, 'tests'> = {},
): FormSeed {
  const file = treeFileOf(source);
  const tab = documentWithId(file.id);
  const { id, name, text, path, example } = tab ?? file;
  const stored = { id, name, text, path, example, use: 'whole', offerDefines: false } as const;
  const seed = tab ? { ...stored, parsed: tab.parsed } : withParse(stored);
  // A file without a tree is of use only for its defines.
  const { use = 'whole', share, offerDefines = seed.parsed.trees.length === 0 } = options;
  return followed({ ...seed, use, share, offerDefines, tests: options.tests });
}

/** A seed whose tab closes keeps its last text. */
export function followed(seed: FormSeed): FormSeed {
  const tab = documentWithId(seed.id);
  if (!tab) return awaitsImport(seed.parsed) ? { ...seed, parsed: played(seed.parsed) } : seed;
  const parsed = awaitsImport(tab.parsed) ? tab.parsed : played(tab.parsed);
  if (parsed === seed.parsed && tab.name === seed.name) return seed;
  return { ...seed, name: tab.name, text: tab.text, path: tab.path, parsed };
}

/** Problems are found here, where their lines are still those of the user's text. */
function checkedTreeOf({ name, parsed: written }: FormSeed, world: World): TreeDocument {
  const parsed = played(written);
  const refusal = whyNoWorld(parsed);
  if (refusal) throw new InputError(refusal);
  assertSound(parsed);
  // The service cannot tell which of the user's worlds a resolved text is for.
  if (world.version ?? parsed.vocabulary.source) assertIsFor(world, name, parsed);
  return parsed;
}

/** The seed as the service will read it. */
export function seedFileOf(seed: FormSeed, world: World): SeedFile {
  const parsed = checkedTreeOf(seed, world);
  return {
    ...seed,
    program: world.version ? parseResolved(resolvedText(parsed), world, seed.name) : parsed,
  };
}

export function seedRequestOf(
  seed: FormSeed,
  world: World,
): Inputs['runs']['start']['from'][number] {
  const { name, use, share, offerDefines } = seed;
  return { name, program: resolvedText(checkedTreeOf(seed, world)), use, share, offerDefines };
}

/** A request with the tests that each of its seeds is to keep, as their files now are. */
export async function withTests<Request extends Pick<Inputs['runs']['start'], 'from'>>(
  request: Request,
  seeds: readonly FormSeed[],
  world: World,
): Promise<Request> {
  const textOf = async ({ tests = true, ...seed }: FormSeed): Promise<string | undefined> =>
    typeof tests === 'string' ? tests : tests ? testsToKeep(seed, world) : undefined;
  const texts = await Promise.all(seeds.map(textOf));
  return { ...request, from: request.from.map((seed, at) => ({ ...seed, tests: texts[at] })) };
}

interface KeepTestsProps {
  readonly tree: Pick<FormSeed, 'path' | 'example' | 'tests'>;
  readonly onChange: (keeps: boolean) => void;
}

/** It shows nothing for a tree that has no tests. */
export function KeepTests({
  tree: { path, example, tests = true },
  onChange,
}: KeepTestsProps): ReactNode {
  const file = useTestsFile({ path, example });
  useEffect(() => attempt(() => readTestsFile({ path, example })), [path, example]);
  if (typeof tests !== 'string' && !file?.text.trim()) return null;
  return (
    <Checkbox
      title="A tree that fails one of them gets the worst fitness"
      checked={tests !== false}
      onChange={onChange}
    >
      Keep its tests passing
    </Checkbox>
  );
}

const USES: Readonly<Record<SeedUse, string>> = {
  whole: 'Whole',
  mutated: 'Mutated',
  donor: 'Donor of subtrees',
};

interface SeedUseProps {
  readonly seed: FormSeed;
  readonly onChange: (seed: FormSeed) => void;
}

export function SeedUseFields({ seed, onChange }: SeedUseProps): ReactNode {
  const { use, share } = seed;
  return (
    <div className="seed-use">
      <Select
        label="Use"
        options={SEED_USES.map((each) => [each, USES[each]])}
        value={use}
        onChange={(to) => onChange({ ...seed, use: to })}
      />
      <Field label="Share, %">
        <DecimalInput
          placeholder="Auto"
          unit="percent"
          value={share === undefined ? undefined : Number((share * 100).toPrecision(12))}
          isInRange={(percent) => percent > 0 && percent <= 100}
          onChange={(percent) =>
            onChange({ ...seed, share: percent && Number((percent / 100).toPrecision(12)) })
          }
        />
      </Field>
    </div>
  );
}

import type { ReactNode } from 'react';
import { z } from 'zod';

import { InputError } from '#core/errors';
import { SEED_USES, type SeedOptions, type SeedUse } from '#core/evolution/seeding';
import { assertSound, type TreeDocument } from '#core/language/checking/document';
import { printProgram } from '#core/language/program/print';
import { whyNoSimulator } from '#core/worlds/registry';

import type { Inputs } from '../../connection/service';
import { parseAs, type Source, treeFileOf } from '../../state/documents/document';
import { documentWithId } from '../../state/documents/store';
import { DecimalInput, Field, Select } from '../../ui/Field';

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
});

export interface FormSeed extends Readonly<z.infer<typeof StoredSeed>> {
  readonly parsed: TreeDocument;
}

export function withParse(seed: Omit<FormSeed, 'parsed'>): FormSeed {
  return { ...seed, parsed: parseAs(seed, seed.text) };
}

export function seedFrom(source: Source, options: SeedOptions = {}): FormSeed {
  const { id, name, text, path, example } = treeFileOf(source);
  const seed = withParse({ id, name, text, path, example, use: 'whole', offerDefines: false });
  // A file without a tree is of use only for its defines.
  const { use = 'whole', share, offerDefines = seed.parsed.trees.length === 0 } = options;
  return followed({ ...seed, use, share, offerDefines });
}

/** A seed whose tab closes keeps its last text. */
export function followed(seed: FormSeed): FormSeed {
  const tab = documentWithId(seed.id);
  if (!tab || (tab.parsed === seed.parsed && tab.name === seed.name)) return seed;
  return { ...seed, name: tab.name, text: tab.text, path: tab.path, parsed: tab.parsed };
}

export function assertCanSeed({ parsed }: FormSeed): void {
  const refusal = whyNoSimulator(parsed);
  if (refusal) throw new InputError(refusal);
  assertSound(parsed);
}

/** Problems are found here, where their lines are still those of the user's text. */
export function seedRequestOf(seed: FormSeed): Inputs['runs']['start']['from'][number] {
  const { name, parsed, use, share, offerDefines } = seed;
  assertCanSeed(seed);
  return { name, program: printProgram(parsed), use, share, offerDefines };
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

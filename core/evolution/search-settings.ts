import { InputError } from '../errors';
import { didYouMean, grouped, listed, shortened } from '../wording';

/** One number that a preset can be given. The run form and the run file are both made from these. */
export interface SearchSetting {
  readonly label: string;
  readonly help: string;
  readonly initial: number;
  readonly least: number;
  readonly greatest: number;
  readonly whole: boolean;
}

export type SearchSettings<Key extends string = string> = Readonly<Record<Key, SearchSetting>>;
export type SearchValues<Key extends string = string> = Readonly<Record<Key, number>>;

type Range = readonly [initial: number, least: number, greatest: number];

export function wholeSetting(
  label: string,
  [initial, least, greatest]: Range,
  help: string,
): SearchSetting {
  return { label, help, initial, least, greatest, whole: true };
}

export function realSetting(
  label: string,
  [initial, least, greatest]: Range,
  help: string,
): SearchSetting {
  return { ...wholeSetting(label, [initial, least, greatest], help), whole: false };
}

/** A value for every setting, or an `InputError` for the first choice that is none of theirs. */
export function resolveSearchValues<Key extends string>(
  searchSettings: SearchSettings<Key>,
  chosen: SearchValues = {},
  owner = 'The preset',
): SearchValues<Key> {
  const keys = Object.keys(searchSettings);
  const values = new Map(Object.entries(chosen).map(([key, value]) => [key.toLowerCase(), value]));
  const unknown = Object.keys(chosen).find(
    (key) => !keys.some((each) => each.toLowerCase() === key.toLowerCase()),
  );
  if (unknown !== undefined) {
    const advice = didYouMean(unknown, keys) ?? `It has ${listed(keys)}.`;
    throw new InputError(`${owner} has no setting called "${shortened(unknown)}". ${advice}`);
  }
  const entries = Object.entries<SearchSetting>(searchSettings).map(
    ([key, { initial, least, greatest, whole }]) => {
      const value = values.get(key.toLowerCase()) ?? initial;
      if (value >= least && value <= greatest && (!whole || Number.isInteger(value))) {
        return [key, value];
      }
      const range = `${whole ? 'whole number' : 'number'} from ${least} to ${grouped(greatest)}`;
      throw new InputError(`The setting ${key} must be a ${range}, not ${value}.`);
    },
  );
  return Object.fromEntries(entries) as SearchValues<Key>;
}

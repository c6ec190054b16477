import { isVocabularyPath } from '#core/language/checking/vocabulary-file';

type Settings = Readonly<Record<string, string>>;

interface Group {
  readonly world: string;
  readonly settings: Settings;
}

/** Rules differ only within a world. A user's are known by a hash, so its versions are counted instead. */
function shownSettings({ world, settings }: Group, groups: readonly Group[]): Settings {
  const { rules, ...rest } = settings;
  const versions = [
    ...new Set(groups.flatMap((other) => (other.world === world ? [other.settings['rules']] : []))),
  ];
  if (versions.length === 1) return { world, ...rest };
  if (!isVocabularyPath(world)) return { world, ...settings };
  return { world, 'world version': String(versions.indexOf(rules) + 1), ...rest };
}

/** What sets each group of runs apart. A preset's own settings go without saying where no other group has them. */
export function differencesAmong(groups: readonly Group[]): string[] {
  const all = groups.map((group) => shownSettings(group, groups));
  return all.map((settings) =>
    Object.entries(settings)
      .filter(([name, value]) => all.some((other) => (other[name] ?? value) !== value))
      .map(([name, value]) => `${name} ${value}`)
      .join(' · '),
  );
}

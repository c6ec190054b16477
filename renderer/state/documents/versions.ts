import type { TreeFile } from './document';

const isEdited = ({ text, cleanText }: TreeFile): boolean => text !== cleanText;

/** An example or a new tree is known by its tab, which each window restores under one id. */
const identityOf = ({ path, id }: TreeFile): string => path ?? id;

/**
 * Which of the stored tabs to open, when several windows have left versions of them: each edited
 * text once, and an unedited one only if there is no other. Among equals the earlier is taken.
 */
export function distinctVersions<Each extends TreeFile>(versions: readonly Each[]): Each[] {
  const taken: Each[] = [];
  for (const version of versions.toSorted((a, b) => Number(isEdited(b)) - Number(isEdited(a)))) {
    const rivals = taken.filter((other) => identityOf(other) === identityOf(version));
    const adds = isEdited(version)
      ? rivals.every(({ text }) => text !== version.text)
      : rivals.length === 0;
    if (adds) taken.push(version);
  }
  return taken;
}

/** The names of the tabs that are open in more than one version. */
export function namesOfRivals(files: readonly TreeFile[]): string[] {
  const later = files.filter(
    (file, index) => files.findIndex((other) => identityOf(other) === identityOf(file)) < index,
  );
  return [...new Set(later.map(({ name }) => name))];
}

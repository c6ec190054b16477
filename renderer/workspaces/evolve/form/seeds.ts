import { service } from '../../../connection/service';
import { pickTrees } from '../../../panes/pickers/TreePicker';
import { followed, type FormSeed, seedFrom, withParse } from '../../../panes/runs/seed';
import { hasErrors, type Source } from '../../../state/documents/document';
import { useImports } from '../../../state/documents/imports';
import { documentWithId, useDocuments } from '../../../state/documents/store';
import { onUsedFileChange } from '../../../state/documents/used-files';
import { tell } from '../../../ui/toasts';
import { setForm, useRunForm } from './state';

function changeEach(change: (seed: FormSeed) => FormSeed): void {
  const before = useRunForm.getState().seeds;
  const seeds = before.map(change);
  if (seeds.some((seed, place) => seed !== before[place])) setForm({ seeds });
}

export function replaceSeed(next: FormSeed): void {
  changeEach((seed) => (seed.id === next.id ? next : seed));
}

export function removeSeed(id: string): void {
  setForm({ seeds: useRunForm.getState().seeds.filter((seed) => seed.id !== id) });
}

export function addSeed(source: Source): void {
  const { seeds } = useRunForm.getState();
  const isThere = seeds.some(
    ({ id, name, text, path }) =>
      id === source.id ||
      (name === source.name && text === source.text && path === (source.path ?? null)),
  );
  if (isThere) tell(`${source.name} is already a seed.`);
  else setForm({ seeds: [...seeds, seedFrom(source)] });
}

export async function pickSeeds(): Promise<void> {
  const picked = await pickTrees({
    title: 'Add a seed',
    placeholder: 'Seed the run with a tab, a file, an archived tree or an example',
    without: useRunForm.getState().seeds.map(({ id }) => id),
  });
  for (const { source } of picked) addSeed(source);
}

/** Takes in what files without a tab now hold. One that has gone stays as it last was. */
export async function rereadSeeds(): Promise<void> {
  const reread = async ({ id, path }: FormSeed): Promise<void> => {
    if (path === null || documentWithId(id)) return;
    const file = await service.documents.read({ path, kind: 'tree' }).catch(() => undefined);
    changeEach((seed) =>
      seed.id === id && file && file.text !== seed.text
        ? withParse({ ...seed, text: file.text })
        : seed,
    );
  };
  await Promise.all(useRunForm.getState().seeds.map(reread));
}

for (const store of [useDocuments, useImports]) store.subscribe(() => changeEach(followed));

onUsedFileChange(() => changeEach((seed) => (hasErrors(seed.parsed) ? withParse(seed) : seed)));

import { expect, test } from 'vitest';

import { distinctVersions, namesOfRivals } from '../../../../renderer/state/documents/versions';

const tab = (id: string, path: string | null, text: string) => ({
  id,
  path,
  text,
  name: 'a.bt',
  cleanText: 'saved',
  example: null,
  revision: null,
});

test('each edited text of a file opens once, and its unedited tab only if there is none', () => {
  const [clean, mine, yours] = [
    tab('1', '/a', 'saved'),
    tab('1', '/a', 'mine'),
    tab('2', '/a', 'yours'),
  ];
  const opened = distinctVersions([clean, mine, yours, tab('3', '/a', 'mine')]);
  expect(opened).toEqual([mine, yours]);
  expect(namesOfRivals(opened)).toEqual(['a.bt']);
  expect(distinctVersions([clean, tab('2', '/a', 'saved')])).toEqual([clean]);
});

test('tabs that share only a name are not versions of each other', () => {
  const tabs = [tab('1', null, 'x'), tab('2', null, 'x'), tab('3', '/a', 'x'), tab('4', '/b', 'x')];
  expect(distinctVersions(tabs)).toEqual(tabs);
  expect(namesOfRivals(tabs)).toEqual([]);
});

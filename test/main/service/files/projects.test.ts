import { symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { describe, expect, test, vi, onTestFinished } from 'vitest';

import { applyChange } from '#core/language/edits/text-edit';
import { baseName } from '#core/wording';
import { parseTreeFile } from '#core/worlds/registry';
import { createFiles } from '#main/service/files/files';
import { relocated } from '#main/service/files/relocation';
import { folderWith } from '#test/support/folders';
import { problemsOf, xmlRoot, xmlTree } from '#test/support/xml';

function opened(folder: string, path: string, confined = true) {
  const files = createFiles({ folder, confined });
  const document = parseTreeFile(files.read(path, 'tree'), files.readUsed);
  const names = document.xml?.files.map(({ source }) => baseName(source.file));
  return { problems: problemsOf(document), names, trees: [...(document.xml?.trees.keys() ?? [])] };
}

const including = (...paths: string[]) =>
  xmlRoot(paths.map((path) => `<include path="${path}"/>`).join(''));
const holding = (id: string) => xmlRoot(xmlTree(id, '<A/>'));

test("a file's project is whatever includes it, with the models beside it", () => {
  const folder = folderWith({
    'robot.btproj': including('trees/main.xml', 'trees\\parts\\dock.xml'),
    'other.btproj': including('trees/stranger.xml'),
    'trees/main.xml': holding('Main'),
    'trees/stranger.xml': holding('Stranger'),
    'trees/nodes.xml': xmlRoot('<TreeNodesModel><Action ID="A"/></TreeNodesModel>'),
    'trees/launch.xml': '<launch><include file="x"/></launch>',
    'trees/parts/dock.xml': holding('Dock'),
  });
  expect(opened(folder, './trees/main.xml')).toEqual({
    problems: [],
    names: ['main.xml', 'robot.btproj', 'dock.xml', 'nodes.xml'],
    trees: ['Main', 'Dock'],
  });
});

test('with no project file, the files of a folder belong together if they share models or call each other', () => {
  const calling = (id: string, called: string) => xmlRoot(xmlTree(id, `<SubTree ID="${called}"/>`));
  const trees = {
    'a.xml': calling('A', 'B'),
    'b.xml': calling('B', 'C'),
    'c.xml': holding('C'),
    'd.xml': holding('D'),
  };
  expect(opened(folderWith(trees), 'c.xml').names).toEqual(['c.xml', 'b.xml', 'a.xml']);
  expect(opened(folderWith({ ...trees, 'old-c.xml': holding('C') }), 'c.xml').names).toEqual([
    'c.xml',
  ]);
  const nodes = xmlRoot('<TreeNodesModel><Action ID="Go"/></TreeNodesModel>');
  expect(opened(folderWith({ ...trees, 'nodes.xml': nodes }), 'd.xml').names).toHaveLength(5);
});

describe('an include with a ros_pkg', () => {
  const MAIN = xmlRoot(`<include ros_pkg="arm" path="bt/pick.xml"/>${xmlTree('Main', '<A/>')}`);
  const manifest = (name: string) =>
    `<?xml version="1.0"?><package format="3"><name>${name}</name></package>`;

  test.each([
    [
      'the source of another package',
      {
        'src/vendor/arm_repo/package.xml': manifest('arm'),
        'src/vendor/arm_repo/bt/pick.xml': holding('Pick'),
        'install/arm/share/arm/bt/pick.xml': holding('Stale'),
      },
    ],
    ['an isolated install', { 'install/arm/share/arm/bt/pick.xml': holding('Pick') }],
    ['a merged install', { 'install/share/arm/bt/pick.xml': holding('Pick') }],
  ])('is found in %s', (_, files) => {
    const folder = folderWith({
      'src/app/package.xml': manifest('app'),
      'src/app/main.xml': MAIN,
      ...files,
    });
    expect(opened(folder, 'src/app/main.xml')).toMatchObject({
      problems: [],
      trees: ['Pick', 'Main'],
    });
  });

  test('is found on AMENT_PREFIX_PATH, unless the host is confined to its folder', () => {
    vi.stubEnv('AMENT_PREFIX_PATH', folderWith({ 'share/arm/bt/pick.xml': holding('Pick') }));
    onTestFinished(() => void vi.unstubAllEnvs());
    const folder = folderWith({ 'main.xml': MAIN });
    expect(opened(folder, 'main.xml', false).trees).toEqual(['Pick', 'Main']);
    expect(opened(folder, 'main.xml')).toMatchObject({
      problems: [
        expect.stringMatching(
          /^main.xml:1:24: warning: The ROS package arm is not in this workspace/,
        ),
      ],
      trees: ['Main'],
    });
  });
});

test('a confined host follows no include, link or project out of its folder', () => {
  const outer = folderWith({
    'all.btproj': including('work/main.xml', 'secret.xml'),
    'secret.xml': holding('Secret'),
    'work/main.xml': including('../secret.xml', 'link.xml'),
  });
  symlinkSync(join(outer, 'secret.xml'), join(outer, 'work/link.xml'));
  const outside = expect.stringContaining('it is outside');
  expect(opened(join(outer, 'work'), 'main.xml')).toEqual({
    problems: [expect.stringContaining('holds no BehaviorTree'), outside, outside],
    names: ['main.xml'],
    trees: [],
  });
});

test('a file that is saved elsewhere still finds its includes', () => {
  const text = including('a &amp; b.xml');
  const folder = folderWith({ 'main.xml': text, 'a & b.xml': holding('A'), 'new/.keep': '' });
  const change = relocated(
    createFiles({ folder, confined: true }),
    text,
    'main.xml',
    'new/main.xml',
  );
  expect(applyChange(text, change)).toBe(including('../a &amp; b.xml'));
});

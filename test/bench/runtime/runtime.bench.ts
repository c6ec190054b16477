import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { expect, test } from '@playwright/test';

import { CASES } from './trees.js';

const ROUNDS = 3;
const FOLDER = process.env.PEERS_FOLDER ?? '.';
const PEERS = { mistreevous: '4.3.1', behavior3js: '0.2.2' };

interface Timing {
  readonly turnsPerSecond: number;
  readonly nodes: number;
  readonly calls: number;
  readonly hash: number;
}

function timingOf(library: string, index: number): Timing {
  const command = ['test/bench/runtime/contender.js', library, String(index), FOLDER];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
}

function installedPeers(): string[] {
  return Object.entries(PEERS).flatMap(([name, version]) => {
    const manifest = join(FOLDER, 'node_modules', name, 'package.json');
    if (existsSync(manifest)) {
      console.log(`Beside ${name} ${JSON.parse(readFileSync(manifest, 'utf8')).version}`);
      return [name];
    }
    console.log(
      `${name} is absent, so it is not compared: npm install --no-save ${name}@${version}`,
    );
    return [];
  });
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

test('the runtime beside other libraries', () => {
  const size = gzipSync(readFileSync('out/runtime/runtime.js')).length / 1000;
  console.log(`The runtime is ${size.toFixed(1)} KB gzipped, target 25 KB`);
  const peers = installedPeers();
  for (const [index, { name }] of CASES.entries()) {
    const rounds = Array.from({ length: ROUNDS }, () => {
      const ours = timingOf('espalier', index);
      const ratios = peers.map((peer) => {
        const { calls, hash, turnsPerSecond } = timingOf(peer, index);
        expect([calls, hash], `${peer} makes the same calls`).toEqual([ours.calls, ours.hash]);
        return ours.turnsPerSecond / turnsPerSecond;
      });
      return { ...ours, ratios };
    });
    const rate = median(rounds.map(({ turnsPerSecond }) => turnsPerSecond)) / 1e6;
    console.log(`${name} (${rounds[0]!.nodes} nodes): ${rate.toFixed(2)} million turns a second`);
    for (const [at, peer] of peers.entries()) {
      const ratios = rounds.map((round) => round.ratios[at]!);
      const [middle, least] = [median(ratios), Math.min(...ratios)].map((each) => each.toFixed(1));
      console.log(`  ${middle} times ${peer}, least ${least} of ${ROUNDS}, target 3`);
    }
  }
});

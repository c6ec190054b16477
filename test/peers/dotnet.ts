import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { required } from '#core/errors';

/* Calls the SDK's own compiler, which needs no project, no packages and no build server. */

const DOTNET = required(process.env.PEER_DOTNET, 'to be run by "npm run test:peers"');

const ENVIRONMENT = {
  ...process.env,
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_NOLOGO: '1',
  // Neither the compiler nor a test runs for long enough to gain from these.
  DOTNET_TieredPGO: '0',
  DOTNET_gcServer: '0',
  DOTNET_EnableDiagnostics: '0',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
};

/** What it prints. If it fails, that is the error's message. */
export function dotnet(words: readonly string[], input = ''): string {
  const options = { env: ENVIRONMENT, encoding: 'utf8', maxBuffer: 2 ** 30, input } as const;
  const { status, stdout, stderr, error } = spawnSync(DOTNET, words, options);
  if (status !== 0) throw error ?? new Error((stderr + stdout).slice(0, 5000));
  return stdout;
}

const [, VERSION = '', SDKS = ''] = required(
  /^(\S+) \[(.*)\]$/.exec(dotnet(['--list-sdks']).trim().split(/\r?\n/).at(-1) ?? ''),
  'a .NET SDK, and not only its runtime',
);

function referencesOf(pack: string): string[] | undefined {
  const folder = join(dirname(SDKS), 'packs', pack);
  if (!existsSync(folder)) return undefined;
  const versions = readdirSync(folder).toSorted((a, b) => parseInt(a) - parseInt(b));
  const ref = join(folder, required(versions.at(-1)), 'ref');
  const target = join(ref, required(readdirSync(ref)[0]));
  return readdirSync(target).flatMap((name) => (name.endsWith('.dll') ? join(target, name) : []));
}

const CORE = required(referencesOf('Microsoft.NETCore.App.Ref'), "the SDK's reference assemblies");
const STANDARD = referencesOf('NETStandard.Library.Ref');
if (!STANDARD)
  console.warn(`SDK ${VERSION} lacks .NET Standard 2.1, so its own libraries stand in for that.`);

function compile(out: string, options: string[], references: string[], sources: string[]): string {
  const lines = [
    ...options,
    `-out:"${out}"`,
    ...references.map((path) => `-r:"${path}"`),
    ...sources.map((path) => `"${path}"`),
  ];
  writeFileSync(`${out}.rsp`, lines.join('\n'));
  dotnet([join(SDKS, VERSION, 'Roslyn/bincore/csc.dll'), '-nologo', '-noconfig', `@${out}.rsp`]);
  return out;
}

/** At Unity's level, under the strictest settings that a game might have. Any warning is an error. */
export function compileLibrary(folder: string, sources: string[]): string {
  const strict = ['-warn:9999', '-warnaserror', '-checked', '-nullable:enable'];
  const options = ['-target:library', '-langversion:9', `-doc:"${folder}/Trees.xml"`, ...strict];
  return compile(join(folder, 'Trees.dll'), options, STANDARD ?? CORE, sources);
}

export function compileProgram(library: string, sources: string[]): string {
  const folder = dirname(library);
  const framework = { name: 'Microsoft.NETCore.App', version: `${parseInt(VERSION)}.0.0` };
  const config = { runtimeOptions: { framework, rollForward: 'LatestMajor' } };
  writeFileSync(join(folder, 'Program.runtimeconfig.json'), JSON.stringify(config));
  return compile(join(folder, 'Program.dll'), ['-target:exe'], [...CORE, library], sources);
}

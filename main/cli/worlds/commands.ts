import type { Command } from 'commander';

export function addWorldCommands(program: Command): void {
  program
    .command('new')
    .description('start a world of your own, with a simulator and a first tree')
    .usage('module|python FOLDER\n       espalier new gym ID FOLDER')
    .argument('<kind>', 'module for JavaScript, python, or gym for a Gymnasium environment')
    .argument('<place...>', "the folder to write, after a gym environment's id")
    .option('--python <path>', 'the Python to run (default: the one on the PATH)')
    .action(async (kind: string, words: string[], { python }: { python?: string }) =>
      (await import('./new')).createWorld(kind, words, python),
    );

  program
    .command('trust')
    .description('let the simulators in a folder run, or list the folders that are trusted')
    .argument('[folder]', 'it covers the folders within it too')
    .option('--remove', 'instead, withdraw the trust')
    .action(async (folder: string | undefined, { remove }: { remove?: boolean }) =>
      (await import('./trust')).changeTrust(folder, remove),
    );
}

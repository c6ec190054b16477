import type { Command } from 'commander';

export function addWorldCommands(program: Command): void {
  program
    .command('trust')
    .description('let the simulators in a folder run, or list the folders that are trusted')
    .argument('[folder]', 'it covers the folders within it too')
    .option('--remove', 'instead, withdraw the trust')
    .action(async (folder: string | undefined, { remove }: { remove?: boolean }) =>
      (await import('./trust')).changeTrust(folder, remove),
    );
}

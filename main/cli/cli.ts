import { messageOf } from '#core/errors';

import { createProgram } from './program';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, as `head` does, closes the pipe. That is no failure.
  if (error.code === 'EPIPE') return;
  console.error(`Cannot write the output: ${messageOf(error)}.`);
  process.exitCode = 1;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}

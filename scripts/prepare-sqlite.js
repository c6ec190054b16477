// Opens a database, which compiles SQLite's binding if this Node needs that. It needs no build.
import { runnerImport } from 'vite';

const { module: sqlite } = await runnerImport('./main/archive/sqlite.ts');
try {
  sqlite.openDatabase(':memory:').close();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

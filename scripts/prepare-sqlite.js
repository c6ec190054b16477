// Compiles SQLite's binding if this Node needs that. It needs no build.
import { runnerImport } from 'vite';

const { module: sqlite } = await runnerImport('./main/archive/sqlite.ts');
try {
  sqlite.prepareSqlite();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

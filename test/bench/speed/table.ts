/** Prints a figure beside what it must reach and what it aims for. */
export function row(what: string, value: string, must: string, aim: string) {
  console.log(`${what.padEnd(58)} ${value.padStart(10)}   must ${must.padEnd(8)} aim ${aim}`);
}

/** How figures are written everywhere in the app. */

export function fitnessText(value: number | null | undefined): string {
  return typeof value === 'number' ? value.toFixed(3) : '–';
}

export function percentText(rate: number): string {
  const percent = rate * 100;
  if (percent > 0 && percent < 0.05) return '<0.1%';
  return `${percent.toFixed(Number.isInteger(percent) && percent % 100 === 0 ? 0 : 1)}%`;
}

export function signedText(value: number): string {
  return `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(3)}`;
}

export { capitalised } from '#core/wording';

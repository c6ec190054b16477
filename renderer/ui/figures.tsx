import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';

import { capitalised, decimalsFor } from '#core/wording';

/* How figures are written everywhere in the app. */

/** Figures that are read together take their decimals from the one that they stand `beside`. */
export function fitnessText(value: number | null | undefined, beside = 0): string {
  return typeof value === 'number' ? value.toFixed(decimalsFor(value, beside)) : '–';
}

export function percentText(rate: number): string {
  const percent = rate * 100;
  if (percent > 0 && percent < 0.05) return '<0.1%';
  return `${percent.toFixed(Number.isInteger(percent) && percent % 100 === 0 ? 0 : 1)}%`;
}

export function signedText(value: number, beside = 0): string {
  return `${value < 0 ? '−' : '+'}${fitnessText(Math.abs(value), beside)}`;
}

/** The mean of something that is counted. */
export function amountText(value: number): string {
  return value.toFixed(Math.min(2, decimalsFor(value)));
}

/** A number of any size, in few enough digits to read at a glance. */
export function briefText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e7 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  return String(size >= 1000 ? Math.round(value) : Number(value.toPrecision(size < 0.1 ? 3 : 4)));
}

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function whenText(timestamp: string): string {
  return WHEN.format(new Date(timestamp));
}

/** Which way fitness is better, where there is no room to say it in words. */
export function Direction({ better }: { readonly better: 'lower' | 'higher' }): ReactNode {
  const Icon = better === 'lower' ? ArrowDown : ArrowUp;
  const label = `${capitalised(better)} is better`;
  return (
    <span className="direction" role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  );
}

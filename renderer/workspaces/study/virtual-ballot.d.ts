/** The exported page's code, bundled by scripts/ballot-plugin.ts. */
declare module 'virtual:ballot' {
  export const script: string;
  export const style: string;
  /** A Content-Security-Policy that allows these two and nothing else. */
  export const policy: string;
}

/** One file with no imports, which a page can load as it is. */
export default {
  build: {
    outDir: 'out/runtime',
    target: 'es2023',
    lib: { entry: 'runtime/runtime.ts', formats: ['es'], fileName: 'runtime' },
    rolldownOptions: {
      // Leaves out each module of which nothing is used, with whatever it would do as it loads.
      treeshake: { moduleSideEffects: false },
      // V8 folds a module's constants into the engine's hot loops, but not its vars.
      output: { minify: true, topLevelVar: false },
    },
  },
};

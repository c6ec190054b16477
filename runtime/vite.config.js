/** Each is one file with no imports, which a page can load as it is. So each has a build of its own. */
export default ({ mode }) => {
  const [name, entry] = mode === 'link' ? ['link', 'link/link.ts'] : ['runtime', 'runtime.ts'];
  return {
    build: {
      outDir: 'out/runtime',
      emptyOutDir: false,
      target: 'es2023',
      lib: { entry: `runtime/${entry}`, formats: ['es'], fileName: name },
      rolldownOptions: {
        // Leaves out each module of which nothing is used, with whatever it would do as it loads.
        treeshake: { moduleSideEffects: false },
        // V8 folds a module's constants into the engine's hot loops, but not its vars.
        output: { minify: true, topLevelVar: false },
      },
    },
  };
};

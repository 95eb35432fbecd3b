// The options are listed in docs/options.md.

/** @type {import('./src/options/schema.ts').UserOptions} */
export default {
  title: 'Threadpress',
};

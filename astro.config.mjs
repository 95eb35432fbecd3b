import threadpress from './src/site/index.ts';

// Your own site writes `import threadpress from 'threadpress'`. The options are in threadpress.config.mjs.
export default { integrations: [threadpress()] };

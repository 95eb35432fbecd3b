#!/usr/bin/env node
import module from 'node:module';
import { fetchedNode, isSupported, rerunWith } from '../scripts/node.js';

// Node then keeps the compiled form of our code and Astro's. Worker threads find it through the variable.
const { directory } = module.enableCompileCache?.() ?? {};
if (directory) process.env.NODE_COMPILE_CACHE ??= directory;

if (isSupported()) await import('../lib/cli-main.js');
else rerunWith(fetchedNode());

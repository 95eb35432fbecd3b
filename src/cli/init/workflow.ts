import { digestOf } from '../../cache/store.ts';

export const workflowPath = '.github/workflows/threadpress.yml';

const install = (permissions = '') => `name: Threadpress

on:
  push:
  workflow_dispatch:

permissions:
  contents: read
${permissions}
concurrency:
  group: threadpress-\${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # A transcript that names no author takes one from git history.
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm install --no-audit --no-fund
`;

const keepCache = `      - uses: actions/cache@v5
        with:
          path: .threadpress
          key: threadpress-\${{ github.sha }}
          restore-keys: threadpress-
`;

const keepAsArtifact = `      - run: npx --no-install threadpress build
      # Nothing is deployed. Add a step here that copies dist/ to a host with a login.
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist
          include-hidden-files: true
          retention-days: 7
`;

const buildForPages = `      - id: pages
        uses: actions/configure-pages@v6
      - run: npx --no-install threadpress build --base "$BASE_PATH/"
        env:
          BASE_PATH: \${{ steps.pages.outputs.base_path }}
`;

const requireEncryption = `          THREADPRESS_PASSWORD: \${{ secrets.THREADPRESS_PASSWORD }}
      # The cache holds plain text, so it is not kept. This step stops a site whose options no longer encrypt it.
      - run: test -f dist/lock/key.json
      - if: github.event.repository.visibility == 'public'
        run: echo '::error::This repository is public, so anyone can read the sessions in content/.'; exit 1
`;

const deployToPages = `      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
          include-hidden-files: true

  # Anyone on the internet can fetch a GitHub Pages site, usually even that of a private repository.
  deploy:
    if: github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: \${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
`;

export const workflows = {
  private: install() + keepCache + keepAsArtifact,
  public: install('  pages: read\n') + keepCache + buildForPages + deployToPages,
  encrypted: install('  pages: read\n') + buildForPages + requireEncryption + deployToPages,
};

export type Deployment = keyof typeof workflows;

/** By digest: today's workflows, and those that version 0.1.0 wrote. */
const uneditedWorkflows = new Map<string, Deployment>([
  ...(Object.keys(workflows) as Deployment[]).map((name) => [digestOf(workflows[name]), name] as const),
  ['add03f99dd55f606cf6a0488', 'private'],
  ['3e0d395f18aa8fad45ad485e', 'public'],
]);

/** Undefined for a workflow that someone has edited, which is never replaced. */
export function deploymentOf(workflow: string): Deployment | undefined {
  return uneditedWorkflows.get(digestOf(workflow.replaceAll('\r', '')));
}

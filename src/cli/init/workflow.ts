const build = `name: Threadpress

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: threadpress-\${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # A transcript that names no author takes one from git history.
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm install --no-audit --no-fund
      - uses: actions/cache@v5
        with:
          path: .threadpress
          key: threadpress-\${{ github.sha }}
          restore-keys: threadpress-
`;

const keepAsArtifact = `      - run: npx --no-install threadpress build
      # Nothing is deployed. Add a step here that copies dist/ to a host with a login.
      - uses: actions/upload-artifact@v5
        with:
          name: site
          path: dist
          retention-days: 7
`;

const isDefaultBranch = 'github.ref_name == github.event.repository.default_branch';

const deployToPages = `      - id: pages
        uses: actions/configure-pages@v5
      - run: npx --no-install threadpress build --base "$BASE_PATH/"
        env:
          BASE_PATH: \${{ steps.pages.outputs.base_path }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist

  # Anyone on the internet can read a GitHub Pages site, usually even that of a private repository.
  deploy:
    if: ${isDefaultBranch}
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
        uses: actions/deploy-pages@v4
`;

export const workflowPath = '.github/workflows/threadpress.yml';

export const workflows = {
  private: build + keepAsArtifact,
  public: build.replace('  contents: read\n', '$&  pages: read\n') + deployToPages,
};

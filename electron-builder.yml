appId: app.espalier.studio
directories:
  output: release
  buildResources: docs/images
icon: docs/images/icon.png
files:
  - out
  - examples
  # SQLite's sources, and the binding that is compiled from them for Node 20.
  - '!node_modules/better-sqlite3/{build,deps,src}'
# Worker threads cannot load their scripts from an asar archive.
asar: false
# better-sqlite3 ships Node-API binaries, which Electron loads as they are.
npmRebuild: false
publish: null

fileAssociations:
  - ext: bt
    name: Behaviour tree
    description: Behaviour tree
    mimeType: text/x-behaviour-tree
    role: Editor

linux:
  target: [AppImage, tar.gz]
  category: Development
mac:
  target: dmg
  category: public.app-category.developer-tools
  # An ad hoc signature, which Apple silicon needs. Set a real identity to distribute the app.
  identity: '-'
  hardenedRuntime: false
win:
  target: nsis
nsis:
  oneClick: false
  # The installer registers a file association only when it installs for all users.
  perMachine: true

appId: app.espalier.studio
directories:
  output: release
  buildResources: docs/images
icon: docs/images/icon.png
files:
  - out
  - examples
  - python
  - templates
  # SQLite's sources, and the binding that is compiled from them for Node 20.
  - '!node_modules/better-sqlite3/{build,deps,src}'
  # ZeroMQ's sources. Its binaries are in build/, and cmake-ts is what finds the right one.
  - '!node_modules/zeromq/{script,src}'
# Worker threads cannot load their scripts from an asar archive.
asar: false
# better-sqlite3 and zeromq ship Node-API binaries, which Electron loads as they are.
npmRebuild: false
publish: null
extraMetadata:
  # Linux desktops match the window to its launcher by this name.
  desktopName: app.espalier.studio.desktop
  # A .deb cannot be built without this and a maintainer. Set real ones to distribute the app.
  homepage: https://espalier.invalid
toolsets:
  # The default's runtime needs libfuse2, which Ubuntu 24.04 does not install.
  appimage: 1.0.3

fileAssociations:
  - ext: bt
    name: Behaviour tree
    description: Behaviour tree
    mimeType: text/x-behaviour-tree
    role: Editor

linux:
  # Only the .deb can install the AppArmor profile that the sandbox needs on Ubuntu 24.04.
  target: [deb, AppImage, tar.gz]
  category: Development
  maintainer: The Espalier contributors <maintainers@espalier.invalid>
  synopsis: A studio for behaviour trees
  # The .deb links this name into /usr/bin, where "espalier" may be the command line.
  executableName: espalier-studio
  syncDesktopName: true
deb:
  # This list replaces electron-builder's own, which lacks the first four.
  depends:
    - libc6 (>= 2.34)
    - libstdc++6 (>= 11)
    - libasound2t64 | libasound2
    - libgbm1
    - libatspi2.0-0t64 | libatspi2.0-0
    - libgtk-3-0t64 | libgtk-3-0
    - libnotify4
    - libnss3
    - libsecret-1-0
    - libuuid1
    - libxss1
    - libxtst6
    - xdg-utils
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

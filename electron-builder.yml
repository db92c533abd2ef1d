appId: org.lodestone.workbench
productName: Lodestone
directories:
  buildResources: resources
files:
  - out/**
  - LICENSE
  - '!node_modules/better-sqlite3/{deps,src}'
# better-sqlite3 ships Node-API binaries, which work in Electron as they are.
npmRebuild: false
asarUnpack:
  - '**/*.node'
linux:
  target: dir
  executableName: lodestone
  category: Science
  icon: resources/icon.svg

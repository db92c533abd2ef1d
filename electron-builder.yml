appId: org.lodestone.workbench
productName: Lodestone
copyright: The Lodestone authors
artifactName: Lodestone-${version}-${os}-${arch}.${ext}
directories:
  buildResources: resources
files:
  - out/**
  - '!out/main/cli.cjs'
  - '!node_modules/better-sqlite3/{deps,src}'
  - '!node_modules/exceljs/dist'
extraResources:
  - from: out/THIRD-PARTY-NOTICES.txt
    to: THIRD-PARTY-NOTICES.txt
  - from: LICENSE
    to: LICENSE.txt
# better-sqlite3 ships Node-API binaries, which work in Electron as they are.
npmRebuild: false
asarUnpack:
  - '**/*.node'
# The app never looks for updates.
publish: null
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Changing a fuse voids the signature, without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true
fileAssociations:
  - ext: lodestone
    name: Lodestone project
    description: Lodestone project
    mimeType: application/x-lodestone
    role: Editor
icon: resources/icon.png
win:
  target: [nsis, zip]
nsis:
  # A file association needs an installation for all users. The zip needs no administrator.
  perMachine: true
  oneClick: false
  license: LICENSE
mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.education
linux:
  target: [AppImage, deb, tar.gz]
  executableName: lodestone
  category: Science
  maintainer: The Lodestone authors
  syncDesktopName: true

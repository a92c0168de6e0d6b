# The page's files become C strings: model.html is ASSET_MODEL_HTML.
assets = configuration_data()
foreach name : [
  'files.html',
  'finding.html',
  'fold.html',
  'listing.html',
  'model.html',
  'options.html',
  'page.css',
  'page.html',
  'page.js',
  'parts.html',
  'picture.html',
  'remarks.html',
  'tally.html',
]
  text = import('fs').read(name)
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?').replace('\n', '\\n')
  assets.set('ASSET_' + name.underscorify().to_upper(), '"' + text + '"')
endforeach
configure_file(output: 'assets.h', configuration: assets)

sources += files(
  'model.c',
  'page.c',
  'parts.c',
  'picture.c',
  'template.c',
)

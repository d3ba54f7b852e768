module(USES renderer/base)

# The page and the parts of CodeMirror that it loads are gathered in one folder, and embedded from there.
find_path(CODEMIRROR_FOLDER lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED
          DOC "CodeMirror 5, from the package libjs-codemirror")
set(gathered ${CMAKE_CURRENT_BINARY_DIR}/page)
foreach(name lib/codemirror.js lib/codemirror.css addon/mode/simple.js addon/edit/matchbrackets.js
             addon/dialog/dialog.js addon/dialog/dialog.css addon/search/searchcursor.js addon/search/search.js)
  configure_file(${CODEMIRROR_FOLDER}/${name} ${gathered}/codemirror/${name} COPYONLY)
endforeach()
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page page/*)
foreach(name ${names})
  configure_file(page/${name} ${gathered}/${name} COPYONLY)
endforeach()
file(GLOB_RECURSE stale RELATIVE ${gathered} ${gathered}/*)
list(FILTER stale EXCLUDE REGEX "^codemirror/")
list(REMOVE_ITEM stale ${names})
foreach(name ${stale})
  file(REMOVE ${gathered}/${name})
endforeach()

embed(web_files ${gathered} *)

module(USES api/files api/problem api/request renderer/assets renderer/base renderer/base/maths renderer/encode
            server/cli server/stream)
embed(sheet_files ${CMAKE_CURRENT_SOURCE_DIR} sheet.html)

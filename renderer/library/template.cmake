# write_shader(TEMPLATE VARIABLES [FEATURE...]) writes ${NAME}.shader. In a template, @VARIABLE@ stands for its value. A
# line that holds @FEATURE@ is kept only for shaders with that feature, and one that holds @NOT_FEATURE@ only for the
# others.
function(write_shader template variables)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template})
  file(READ ${template} text)
  foreach(value ${variables})
    string(REPLACE "@${value}@" "${${value}}" text "${text}")
  endforeach()
  foreach(feature ${ARGN})
    string(REGEX REPLACE "[^\n]*@NOT_${feature}@[^\n]*\n" "" text "${text}")
    string(REPLACE "@${feature}@" "" text "${text}")
  endforeach()
  string(REGEX REPLACE "@NOT_[A-Z]+@" "" text "${text}")
  string(REGEX REPLACE "[^\n]*@[A-Z]+@[^\n]*\n" "" text "${text}")
  file(CONFIGURE OUTPUT "shaders/${NAME}.shader" CONTENT "${text}" @ONLY)
endfunction()

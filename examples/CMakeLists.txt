add_library(dotbake_gltf_document STATIC generator/gltf_document.cpp)
target_include_directories(dotbake_gltf_document PUBLIC generator)
target_link_libraries(dotbake_gltf_document PUBLIC dotbake::dotbake dotbake_internals)

add_executable(dotbake_examples
  generator/atlas.cpp generator/foliage.cpp generator/hero_body.cpp generator/hero_clips.cpp
  generator/hero_rig.cpp generator/main.cpp generator/mesh_writer.cpp generator/scenery.cpp
  generator/shapes.cpp)
target_link_libraries(dotbake_examples PRIVATE dotbake_gltf_document)

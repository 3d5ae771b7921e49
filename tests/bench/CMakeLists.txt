# The peer gets every advantage: it is tuned to this processor, which dotbake is not.
add_executable(llvmpipe_baker llvmpipe_baker.cpp peer_scene.cpp)
target_compile_features(llvmpipe_baker PRIVATE cxx_std_20)
target_compile_options(llvmpipe_baker PRIVATE -O3 -march=native -Wall -Wextra
  -Wno-missing-field-initializers -Wno-unused-function $<$<BOOL:${DOTBAKE_WERROR}>:-Werror>)
target_link_libraries(llvmpipe_baker PRIVATE OSMesa tinygltf ${DEFLATE_LIBRARY})

add_executable(time_library time_library.cpp)
target_link_libraries(time_library PRIVATE dotbake::dotbake dotbake_options)

enable_language(CXX)
add_executable(draw-cpp draw.cpp)
target_link_libraries(draw-cpp PRIVATE limn::limn)

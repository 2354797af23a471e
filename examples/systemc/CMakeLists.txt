cmake_minimum_required(VERSION 3.25)
project(my_platform CXX)

find_package(roundfold-systemc REQUIRED)

add_executable(example example.cpp)
target_link_libraries(example PRIVATE roundfold::systemc roundfold::driver)

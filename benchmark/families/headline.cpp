// The headline jobs of the manual. They are the same for every seed. The same calls on short
// ranges, whose sizes are drawn, make the family "short".

#include "../harness/family.hpp"
#include "../tasks/dequantise.hpp"
#include "../tasks/difference.hpp"
#include "../tasks/reduce.hpp"
#include "../tasks/scan.hpp"
#include "../tasks/segments.hpp"
#include "../tasks/select.hpp"
#include "../tasks/tensor_copy.hpp"

namespace bench::headline {

inline void fix_size(job& each) {
  each.bytes = longest_job_bytes;
  each.is_round = true;
  each.is_misaligned = false;
}

/// A job with a `titles` entry for each of its fixed draws, on items of every size.
template <class Job>
struct at_every_size {
  static constexpr int fixed = std::size(Job::titles);
  static constexpr int cases = 4, sizes = fixed + 2;

  template <class Draw, class T = nth_t<Draw::number_of_case, u8, u16, u32, u64>>
  static void run(job& each) {
    each.item_bytes = sizeof(T);
    if (each.draw >= fixed) {
      each.family = "short";
      each.bytes =
          std::min<int64_t>(each.roll.log_uniform(1 << 12, 1 << 24), longest_job_bytes / 32);
      Job::template run<T>(each, each.draw % fixed);
      each.for_pytorch.clear(); // Its time would be that of Python.
      return;
    }
    fix_size(each);
    Job::template run<T>(each, each.draw);
    each.name = Job::titles[each.draw];
  }
};

struct copies {
  static constexpr const char* titles[] = {"copy of a zip"};
  template <class T>
  static void run(job& each, int /*title*/) {
    run_copy<source<product<T>, dense<T>, dense<T>>>(each);
  }
};

struct differences {
  static constexpr const char* titles[] = {"difference of a transform"};
  template <class T>
  static void run(job& each, int /*title*/) {
    run_difference<source<affine<T>, dense<T>>>(each);
  }
};

struct sums {
  static constexpr const char* titles[] = {"sum of a zip"};
  template <class T>
  static void run(job& each, int /*title*/) {
    run_reduce<sum<sum_t<T>>, source<product<T>, dense<T>, dense<T>>>(each);
  }
};

struct scans {
  static constexpr const char* titles[] = {"inclusive sum"};
  template <class T>
  static void run(job& each, int /*title*/) {
    run_scan<sum<T>, pointer<T>, true>(each);
  }
};

struct selects {
  static constexpr const char* titles[] = {"select half, by x < a"};
  template <class T>
  static void run(job& each, int /*title*/) {
    run_select<pointer<T>, is_below<T>>(each, 50);
  }
};

struct runs {
  static constexpr const char* titles[] = {"run lengths, of mean 32"};
  template <class T>
  static void run(job& each, int /*title*/) {
    run_lengths<pointer<T>>(each, 32);
  }
};

struct rows {
  static constexpr const char* titles[] = {"sums of rows of 128"};
  template <class T>
  static void run(job& each, int /*title*/) {
    run_rows<sum<sum_t<T>>, pointer<T>>(each, 128);
  }
};

struct segment_sums {
  static constexpr const char* titles[] = {"sums of segments of 16",
                                           "sums of heavy-tailed segments"};
  template <class T>
  static void run(job& each, int title) {
    run_segments<sum<sum_t<T>>, pointer<T>>(each, title == 0 ? spread::equal : spread::heavy_tailed,
                                            title == 0 ? 16 : 32);
  }
};

struct transposes {
  static constexpr const char* titles[] = {"transpose, 8,192 rows", "transpose, 8,191 rows"};
  template <class T>
  static void run(job& each, int title) {
    const int items = each.count(2 * sizeof(T));
    const int rows = std::min(8192, 2 << std::ilogb(items) / 2) - title;
    tensor view({rows, (items / (rows + title)) | title});
    std::swap(view.axes[0], view.axes[1]);
    run_tensor_copy<nth_t<sizeof(T) / 4, T, float, double>, 2>(each, view);
  }
};

/// The README's example.
struct dequantising {
  static constexpr int cases = 1, sizes = 2;

  template <class Draw>
  static void run(job& each) {
    fix_size(each);
    if (each.draw == 0) {
      run_dequantise<4, half>(each, 128);
    } else {
      run_dequantise<4, float>(each, 128);
    }
    each.name = "dequantise 4 bits";
  }
};

const family<0, at_every_size<copies>, at_every_size<differences>, at_every_size<sums>,
             at_every_size<scans>, at_every_size<selects>, at_every_size<runs>, at_every_size<rows>,
             at_every_size<segment_sums>, at_every_size<transposes>, dequantising>
    all("headline");

} // namespace bench::headline
